freqbound_layer(verify cold fb_model)
