freqbound_layer(bound warm fb_deduce fb_lp plain::cadical)
