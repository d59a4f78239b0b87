freqbound_layer(deduce fb_model)
