#pragma once

// Every reader of text that people write or edit, each with a small file that it takes.

#include <support/scratch_folder.hpp>

#include <ostream>
#include <vector>

namespace hardening {

struct Reader {
    enum class Syntax { Json, Xml, Glsl };

    std::string name;
    std::string file;
    Syntax syntax = Syntax::Json;
    std::string text;
    /// All that it read from a folder, as text. Throws the reader's error, or its first warning.
    std::string (*describe)(const std::filesystem::path& folder) = nullptr;
    std::string expected; ///< Part of that.
    std::string link;     ///< The path of another file, as `text` has it.

    /// With `contents` as its file, among the files that the others have.
    [[nodiscard]] std::string read(std::string_view contents) const;

    friend std::ostream& operator<<(std::ostream& out, const Reader& reader) { return out << reader.name; }
};

const std::vector<Reader>& readers();

} // namespace hardening
