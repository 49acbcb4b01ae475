package scan

const hasKernel = true // every arm64 has NEON
