#pragma once

#include "brain_search.hpp"

#include <weft/devtools/tool.hpp>

namespace weft::detail {

/// Shows the selected entity's active states and branches, and labels every entity with what it is doing.
class BrainsTool final : public Tool {
public:
    void show(ToolContext& context) override;
    void update(ToolContext& context) override;
    void take_over(Tool& earlier) override { labels_ = static_cast<const BrainsTool&>(earlier).labels_; }

private:
    BrainSearch search_;
    bool labels_ = false;
    std::size_t unlabelled_ = 0; ///< Entities in view beyond the most that are labelled.
};

} // namespace weft::detail
