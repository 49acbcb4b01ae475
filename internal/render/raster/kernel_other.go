//go:build !amd64

package raster

var hasKernel = false

func fillKernel(_ *uint32, _, _, _ int, _ uint32) { panic("raster: this processor has no kernel") }

func maskKernel(_ *uint32, _, _, _ int, _, _ uint32, _, _ *byte, _ int) {
	panic("raster: this processor has no kernel")
}
