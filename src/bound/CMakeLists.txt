freqbound_layer(bound hot fb_deduce fb_lp plain::cadical)
