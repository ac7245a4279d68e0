#include <weft/draw/detail/text_ruler.hpp>

#include "text_shaper.hpp"
#include "text_unicode.hpp"

#include <weft/core/hash.hpp>
#include <weft/draw/detail/characters.hpp>

#include <algorithm>
#include <bit>
#include <numeric>
#include <unordered_map>

namespace weft::detail {

float TextRow::caret_x(std::size_t offset) const {
    if (cells.empty()) return 0;
    const auto cell = std::ranges::lower_bound(cells, offset, {}, &TextCell::offset);
    if (cell == cells.end()) return cells.back().leftward ? cells.back().left : cells.back().right;
    return cell->leftward ? cell->right : cell->left;
}

std::size_t TextRow::offset_at(float x) const {
    std::size_t nearest = end;
    float least = math::abs(caret_x(end) - math::clamp(x, 0, width));
    for (const TextCell& cell : cells) {
        const float distance = math::abs((cell.leftward ? cell.right : cell.left) - math::clamp(x, 0, width));
        if (distance >= least) continue;
        least = distance;
        nearest = cell.offset;
    }
    return nearest;
}

class TextRuler::Workings {
public:
    explicit Workings(const Assets& assets) : library_(assets) {}

    const std::vector<TextRow>& rows(std::string_view paragraph, const TextOptions& options) {
        constexpr std::size_t most_bytes = 65'536;
        if (library_.refresh() || known_bytes_ > most_bytes) {
            known_.clear();
            known_bytes_ = 0;
        }
        Hash key = hash_combine(std::bit_cast<std::uint32_t>(options.size), std::bit_cast<std::uint32_t>(options.wrap));
        key = hash_combine(key, options.bold ? 1U : 0U);
        for (const AssetId file : options.font.files)
            if (file) key = hash_combine(key, file.hash());
        std::vector<TextRow>& found = known_[hash_text(paragraph, key)];
        if (found.empty()) {
            found = wrap(paragraph, options);
            known_bytes_ += paragraph.size() + 1;
        }
        return found;
    }

private:
    struct Cluster {
        char32_t code = 0;
        float width = 0;
        std::uint8_t level = 0;
    };

    std::vector<TextRow> wrap(std::string_view text, const TextOptions& options) {
        const TextRow whole = measure(text, 0, TextDirection::Auto, options);
        if (!(options.wrap > 0 && whole.width > options.wrap)) return {whole};

        const std::vector<Cluster> clusters = clusters_;
        std::vector<TextRow> wrapped;
        for (std::size_t first = 0, end = 0; first < clusters.size(); first = end) {
            end = row_end(clusters, first, options.wrap);
            const std::size_t end_byte = end < clusters.size() ? whole.cells[end].offset : text.size();
            wrapped.push_back(measure(text.substr(0, end_byte), whole.cells[first].offset, whole.direction, options));
        }
        return wrapped;
    }

    /// Spaces hang past the edge, and a word that is too long breaks between characters.
    static std::size_t row_end(const std::vector<Cluster>& clusters, std::size_t first, float width) {
        std::size_t between_words = first;
        float x = clusters[first].width;
        for (std::size_t i = first + 1; i < clusters.size(); ++i) {
            if (may_break_between(clusters[i - 1].code, clusters[i].code)) between_words = i;
            x += clusters[i].width;
            if (x > width && !is_breaking_space(clusters[i].code)) return between_words > first ? between_words : i;
        }
        return clusters.size();
    }

    TextRow measure(std::string_view text, std::size_t first, TextDirection direction, const TextOptions& options) {
        std::string_view rest = text.substr(first);
        paragraph_.take(rest, library_.faces_of(options.font), direction);
        shaper_.shape(paragraph_, 0, paragraph_.size(), options.bold);

        TextRow row{.first = first, .end = text.size(), .direction = direction};
        clusters_.clear();
        std::size_t index = 0;
        for (std::size_t offset = first, next = 0; offset < text.size(); offset = next) {
            next = next_character(text, offset);
            // Decoded as the paragraph was, which makes one code of a letter and its accent.
            rest = text.substr(offset, next - offset);
            take_paragraph(rest, codes_);
            Cluster& cluster = clusters_.emplace_back(Cluster{.code = codes_.empty() ? U' ' : codes_.front()});
            if (index < paragraph_.size()) cluster.level = paragraph_.traits(index).level;
            for (const std::size_t end = std::min(index + codes_.size(), paragraph_.size()); index < end; ++index)
                cluster.width += shaper_.advances()[index] * options.size;
            row.cells.push_back({.offset = offset, .leftward = cluster.level % 2 == 1});
        }
        if (direction == TextDirection::Auto) {
            const bool leftward = !clusters_.empty() && std::ranges::min(clusters_, {}, &Cluster::level).level % 2 == 1;
            row.direction = leftward ? TextDirection::RightToLeft : TextDirection::LeftToRight;
        }
        share_ligatures();
        for (const std::size_t i : visual_order()) {
            row.cells[i].left = row.width;
            row.cells[i].right = row.width += clusters_[i].width;
        }
        return row;
    }

    /// A ligature's whole width counts for its first character, but a caret can stand between any two.
    void share_ligatures() {
        const auto absorbed = [](const Cluster& cluster) { return cluster.width == 0 && !is_invisible(cluster.code); };
        for (auto first = clusters_.begin(); first != clusters_.end();) {
            const auto end = std::find_if_not(first + 1, clusters_.end(), absorbed);
            const float share = first->width / static_cast<float>(end - first);
            for (; first != end; ++first) first->width = share;
        }
    }

    /// As `LineShaper` orders its runs.
    [[nodiscard]] std::vector<std::size_t> visual_order() const {
        std::vector<std::size_t> order(clusters_.size());
        std::iota(order.begin(), order.end(), 0);
        for (int level = order.empty() ? 0 : std::ranges::max(clusters_, {}, &Cluster::level).level; level > 0;
             --level) {
            const auto reversed = [&](std::size_t i) { return clusters_[i].level >= level; };
            for (auto end = order.begin(); end != order.end();) {
                const auto first = std::find_if(end, order.end(), reversed);
                end = std::find_if_not(first, order.end(), reversed);
                std::reverse(first, end);
            }
        }
        return order;
    }

    FontLibrary library_;
    Paragraph paragraph_;
    LineShaper shaper_;
    std::u32string codes_;
    std::vector<Cluster> clusters_; ///< Of the row that was last measured.
    std::unordered_map<Hash, std::vector<TextRow>> known_;
    std::size_t known_bytes_ = 0;
};

TextRuler::TextRuler(const Assets& assets) : workings_(std::make_unique<Workings>(assets)) {}
TextRuler::TextRuler(TextRuler&& other) noexcept = default;
TextRuler& TextRuler::operator=(TextRuler&& other) noexcept = default;
TextRuler::~TextRuler() = default;

const std::vector<TextRow>& TextRuler::rows(std::string_view paragraph, const TextOptions& options) {
    return workings_->rows(paragraph, options);
}

} // namespace weft::detail
