package scan

import "golang.org/x/sys/cpu"

var hasKernel = cpu.X86.HasAVX2
