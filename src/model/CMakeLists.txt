freqbound_layer(model hot fb_base fb_kernels plain::utf8proc)
