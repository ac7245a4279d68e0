#include "harness/scorecard.hpp"

#include <weft/core/text.hpp>

#include <iomanip>
#include <iostream>
#include <sstream>

namespace bench {
namespace {

constexpr double tolerance = 0.1;

} // namespace

std::string figure(double number) {
    std::ostringstream text;
    text << std::fixed
         << std::setprecision(number >= 99.95    ? 0
                              : number >= 9.995  ? 1
                              : number >= 0.0995 ? 2
                                                 : 3)
         << number;
    return text.str();
}

void print_row(const std::vector<std::string>& cells, const std::vector<std::size_t>& widths) {
    for (std::size_t index = 0; index < cells.size(); ++index) {
        std::cout << "| " << (index == 0 ? std::left : std::right) << std::setw(static_cast<int>(widths[index]))
                  << cells[index] << ' ';
    }
    std::cout << "|\n" << std::flush;
}

void print_heading(const std::vector<std::string>& cells, const std::vector<std::size_t>& widths) {
    std::cout << '\n';
    print_row(cells, widths);
    std::vector<std::string> rules;
    rules.reserve(widths.size());
    for (const std::size_t width : widths) rules.push_back(std::string(width - 1, '-') + (rules.empty() ? '-' : ':'));
    print_row(rules, widths);
}

std::string Scorecard::ratio_at_least(const std::string& what, double ratio, double target) {
    return judge(what, ratio >= target * (1 - tolerance), ratio, target);
}

std::string Scorecard::ratio_at_most(const std::string& what, double ratio, double target) {
    return judge(what, ratio <= target * (1 + tolerance), ratio, target);
}

std::string Scorecard::at_most(const std::string& what, double amount, double target) {
    return judge(what, amount <= target, amount, target);
}

void Scorecard::miss(const std::string& what) {
    missed_.push_back(what);
}

std::string Scorecard::judge(const std::string& what, bool met, double value, double target) {
    if (met)
        ++met_;
    else
        miss(weft::concat(what, ": ", figure(value), " where the target is ", target));
    return weft::concat(met ? "" : "MISSED ", figure(value), " (", target, ")");
}

bool Scorecard::summarise() const {
    std::cout << '\n' << met_ << " targets met, " << missed_.size() << " missed\n";
    for (const std::string& what : missed_) std::cout << "  " << what << '\n';
    return missed_.empty() && met_ > 0;
}

} // namespace bench
