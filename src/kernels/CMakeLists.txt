freqbound_layer(kernels hot fb_base hwy::hwy)
# After a precompiled header, GCC fails on the intrinsics when it does not optimise.
set_target_properties(fb_kernels PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
