freqbound_layer(audit fb_bound)
