freqbound_layer(kernels hot fb_base hwy::hwy)
