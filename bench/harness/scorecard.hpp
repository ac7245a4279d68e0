#pragma once

#include <string>
#include <vector>

namespace bench {

/// Three significant digits.
std::string figure(double number);

/// Prints a row of a Markdown table at once, padded so that it also reads well in a terminal.
void print_row(const std::vector<std::string>& cells, const std::vector<std::size_t>& widths);
void print_heading(const std::vector<std::string>& cells, const std::vector<std::size_t>& widths);

/// Judges figures against their targets. Each call returns a cell such as `4.52 (4)`, marked if the target is missed.
class Scorecard {
public:
    /// Timings are noisy, so a ratio may be 10% short of its target.
    std::string ratio_at_least(const std::string& what, double ratio, double target);
    std::string ratio_at_most(const std::string& what, double ratio, double target);
    std::string at_most(const std::string& what, double amount, double target);
    void miss(const std::string& what);

    /// Prints what was missed, and returns whether all was met.
    [[nodiscard]] bool summarise() const;

private:
    std::string judge(const std::string& what, bool met, double value, double target);

    std::size_t met_ = 0;
    std::vector<std::string> missed_;
};

} // namespace bench
