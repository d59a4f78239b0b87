freqbound_layer(io fb_model plain::expat plain::uchardet plain::utf8proc plain::xxhash zlib-ng::zlib zstd::libzstd_shared)
