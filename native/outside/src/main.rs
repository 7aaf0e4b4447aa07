fn main() -> std::io::Result<()> {
    halley_kernel::export(&halley_outside::LIBRARY)
}
