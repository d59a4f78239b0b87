freqbound_layer(audit hot fb_bound)
