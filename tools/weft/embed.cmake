# usage: cmake -DFOLDER=folder -DFILES=name;... -DOUTPUT=file -P embed.cmake
# Writes the source of template_files(), which holds those files of the folder.

set(entries "")
foreach(name IN LISTS FILES)
    file(READ ${FOLDER}/${name} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND entries "        {\"${name}\", \"${bytes}\"sv},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"template_files.hpp\"

std::span<const tool::TemplateFile> tool::template_files() {
    using namespace std::string_view_literals;
    static constexpr TemplateFile files[]{
${entries}    };
    return files;
}
")
