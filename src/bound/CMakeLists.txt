freqbound_layer(bound fb_deduce fb_lp plain::cadical)
