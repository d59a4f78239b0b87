freqbound_layer(base hot fmt::fmt plain::flint plain::gmp Threads::Threads unordered_dense::unordered_dense)
