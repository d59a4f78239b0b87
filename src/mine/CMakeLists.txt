freqbound_layer(mine hot fb_deduce fb_kernels)
