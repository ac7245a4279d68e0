#include <weft/ecs/detail/system_spans.hpp>

#include <utility>

namespace weft::detail {
namespace {

thread_local const SystemWatch* innermost_watch = nullptr;

} // namespace

SystemWatch::SystemWatch() : outer_(std::exchange(innermost_watch, this)) {}

SystemWatch::SystemWatch(std::vector<SystemSpan>& spans)
    : spans_(&spans), outer_(std::exchange(innermost_watch, this)) {}

SystemWatch::~SystemWatch() {
    innermost_watch = outer_;
}

std::vector<SystemSpan>* SystemWatch::spans() {
    return innermost_watch != nullptr ? innermost_watch->spans_ : nullptr;
}

bool SystemWatch::leaves_no_trace() {
    return innermost_watch != nullptr && innermost_watch->spans_ == nullptr;
}

} // namespace weft::detail
