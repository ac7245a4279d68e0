#include <weft/assets/live.hpp>

#include "assets_state.hpp"

namespace weft {
namespace {

Result<FileContents> keep(std::span<const std::byte> bytes, std::string_view name) {
    const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return FileContents{std::string(name), std::string(text), hash_bytes(bytes)};
}

} // namespace

namespace detail {

LiveHandle::LiveHandle(const Assets& assets, AssetId id, Decoder decoder, std::string_view remedy) {
    if (decoder.function == nullptr) throw Error("load_live was given a null function to decode with");
    file_ = assets.state_->loader.load(id, decoder, remedy);
}

AssetId LiveHandle::id() const {
    return file_ ? file_->id() : AssetId();
}

LoadState LiveHandle::state() const {
    return file_ ? file_->state() : LoadState::Failed;
}

std::uint32_t LiveHandle::version() const {
    return file_ ? file_->version() : 0;
}

std::string LiveHandle::error() const {
    return file_ ? file_->error() : "this handle names no file";
}

bool LiveHandle::unloaded() const {
    return file_ && file_->unloaded();
}

Decoder::Value LiveHandle::value() const {
    return file_ ? file_->value() : nullptr;
}

void LiveHandle::finish() const {
    if (file_) file_->finish();
}

} // namespace detail

Live<FileContents> load_live_file(const Assets& assets, AssetId id, std::string_view remedy) {
    return load_live<FileContents>(assets, id, keep, remedy);
}

} // namespace weft
