freqbound_layer(mine fb_deduce fb_kernels)
