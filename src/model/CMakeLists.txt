freqbound_layer(model fb_base fb_kernels)
