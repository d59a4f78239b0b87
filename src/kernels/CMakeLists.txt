freqbound_layer(kernels fb_base hwy::hwy)
