freqbound_layer(lp fb_base fb_kernels highs::highs)
