#pragma once

#include <weft/assets/assets.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace weft {

enum class LoadState : std::uint8_t {
    Loading,
    Ready,  ///< There is a good version, even if the file has since been broken.
    Failed, ///< There has never been one.
};

/// Turns a file's bytes into a value. It may run on any thread, and must keep no view of its arguments.
/// An error starts with `name`, which is the file's path, and gives the line if the file is text.
template <class T>
using Decode = Result<T> (*)(std::span<const std::byte> bytes, std::string_view name);

namespace detail {

class LiveFile;

/// A `Decode` of any type.
struct Decoder {
    using Function = void (*)();
    using Value = std::shared_ptr<const void>;
    Function function = nullptr;
    Result<Value> (*call)(Function, std::span<const std::byte>, std::string_view) = nullptr;
};

/// What of `Live` does not depend on its type.
class LiveHandle {
public:
    LiveHandle() = default;
    LiveHandle(const Assets& assets, AssetId id, Decoder decoder, std::string_view remedy);

    [[nodiscard]] AssetId id() const;
    [[nodiscard]] LoadState state() const;
    /// 0 until the first good load, and one more with each. One atomic read, so ask every frame.
    [[nodiscard]] std::uint32_t version() const;
    /// Why the latest load failed, which has been logged. Empty if it did not.
    [[nodiscard]] std::string error() const;
    /// Whether `Assets::unload` has dropped the file, so that it is no longer followed and a cache should let go.
    [[nodiscard]] bool unloaded() const;

protected:
    [[nodiscard]] Decoder::Value value() const;
    void finish() const;

private:
    std::shared_ptr<LiveFile> file_;
};

} // namespace detail

/// A decoded file that may still be loading, and that follows the file as it changes. Copies share it, and any thread
/// may use it. It belongs to the view: what it holds depends on timing, so a tick uses `Assets::read`.
/// A default one names no file and has `Failed`.
template <class T>
class Live : public detail::LiveHandle {
public:
    using LiveHandle::LiveHandle;

    /// The last good version, or null. A reload leaves what this has returned untouched. To notice reloads, read
    /// `version` first and this second.
    [[nodiscard]] std::shared_ptr<const T> get() const { return std::static_pointer_cast<const T>(value()); }

    /// The same, once the first load is over. It does not queue behind other files.
    std::shared_ptr<const T> wait() const {
        finish();
        return get();
    }
};

/// Starts to load a file, or finishes too unless `assets` loads in the background. The result is cached by `id` and
/// `decode`, so asking again costs a look-up. A failure is logged once, and keeps the last good version.
/// If there is none, the message ends with `remedy`, such as "drawing a placeholder".
/// Such files are not among `Assets::records`.
template <class T>
Live<T> load_live(const Assets& assets, AssetId id, Decode<T> decode, std::string_view remedy = {}) {
    using detail::Decoder;
    const auto call = [](Decoder::Function function, std::span<const std::byte> bytes,
                         std::string_view name) -> Result<Decoder::Value> {
        Result<T> decoded = reinterpret_cast<Decode<T>>(function)(bytes, name);
        if (!decoded) return decoded.error();
        return Decoder::Value(std::make_shared<const T>(std::move(decoded.value())));
    };
    return Live<T>(assets, id, {reinterpret_cast<Decoder::Function>(decode), call}, remedy);
}

/// One version of a file, as it is on disk.
struct FileContents {
    std::string name; ///< Its path, for messages.
    std::string bytes;
    Hash hash = 0; ///< As `Asset::hash`.
};

/// Follows a file without decoding it, for what only one thread can do, such as compiling a shader.
Live<FileContents> load_live_file(const Assets& assets, AssetId id, std::string_view remedy = {});

} // namespace weft
