freqbound_layer(io fb_model plain::expat plain::uchardet plain::utf8proc zlib-ng::zlib zstd::libzstd_shared)
