fn main() -> std::io::Result<()> {
    halley_kernel::export(&geo_kernels::LIBRARY)
}
