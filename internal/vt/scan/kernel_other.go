//go:build !amd64 && !arm64

package scan

const hasKernel = false

func copyKernel(_, _ *byte, _ int) int { panic("scan: this processor has no kernel") }
