freqbound_layer(model fb_base)
