freqbound_layer(deduce hot fb_model)
