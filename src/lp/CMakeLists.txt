freqbound_layer(lp hot fb_base fb_kernels highs::highs)
