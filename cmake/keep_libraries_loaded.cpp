// Mesa keeps a little memory in its globals. Unloading it before LeakSanitizer looks makes that seem leaked,
// and leaves no name in the stack trace for a suppression to match.
extern "C" [[gnu::visibility("default")]] int dlclose(void* /*library*/) {
    return 0;
}
