freqbound_layer(release cold fb_io plain::toml)
