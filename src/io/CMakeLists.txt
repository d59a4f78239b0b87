freqbound_layer(io warm fb_model plain::expat plain::icu plain::uchardet plain::utf8proc plain::xxhash nlohmann_json::nlohmann_json zlib-ng::zlib zstd::libzstd_shared)
