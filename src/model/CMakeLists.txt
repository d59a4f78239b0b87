freqbound_layer(model warm fb_base fb_kernels plain::utf8proc)
