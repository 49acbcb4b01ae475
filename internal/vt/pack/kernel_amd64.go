package pack

import "golang.org/x/sys/cpu"

var hasKernel = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

//go:noescape
func kernel(p *Packer)

// fieldOrders holds, for each set of a style's four fields that are zero, the
// permutation that brings the others to the front.
var fieldOrders = func() (orders [16][4]uint32) {
	for zeros := range orders {
		order := orders[zeros][:0]
		for field := range uint32(4) {
			if zeros>>field&1 == 0 {
				order = append(order, field)
			}
		}
	}
	return orders
}()
