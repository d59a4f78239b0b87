// Summarizes baskets, and bounds a formula from the summary alone: shop BASKETS FORMULA.
#include <freqbound/freqbound.h>

#include <iostream>

int main(int count, char** arguments) {
  if (count != 3) {
    std::cerr << "usage: shop BASKETS FORMULA\n";
    return 2;
  }
  try {
    const auto data = freqbound::Data::read(arguments[1]);
    const auto summary = freqbound::summarize(data, {.min_support = "5%"});
    const freqbound::Answer answer = freqbound::bound(summary, arguments[2]);
    // A summary knows its number of rows, so a formula has both bounds.
    std::cout << answer.lower.bound->decimal << " to " << answer.upper.bound->decimal << " of "
              << summary.rows() << " baskets\n";
  } catch (const freqbound::Error& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
