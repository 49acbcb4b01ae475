package raster

import "golang.org/x/sys/cpu"

var hasKernel = cpu.X86.HasAVX2

// fillKernel sets a rectangle that is at least a vector wide. Strides are in pixels.
//
//go:noescape
func fillKernel(dst *uint32, stride, width, height int, color uint32)

// maskKernel blends a colour into a rectangle, a vector of pixels at a time. Those past a row's end are
// written back as they were. It reads no coverage beyond the vector that starts at last.
//
//go:noescape
func maskKernel(dst *uint32, stride, width, height int, color, alpha uint32, coverage, last *byte, coverageStride int)
