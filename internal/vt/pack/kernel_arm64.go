package pack

const hasKernel = true

//go:noescape
func kernel(p *Packer)
