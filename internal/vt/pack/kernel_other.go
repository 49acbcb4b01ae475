//go:build !amd64 && !arm64

package pack

const hasKernel = false

func kernel(*Packer) { panic("pack: this processor has no kernel") }
