freqbound_layer(verify fb_model)
