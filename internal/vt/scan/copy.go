package scan

// Slack is how far past its result CopyPrintable may write.
const Slack = 32

// CopyPrintable copies the printable ASCII at the start of src, at most limit
// bytes, and returns how many that was. dst must hold limit+Slack bytes.
func CopyPrintable(dst, src []byte, limit int) int {
	if need := limit + Slack; hasKernel && need <= len(src) && need <= len(dst) {
		return min(copyKernel(&dst[0], &src[0], limit), limit)
	}
	return copyPortable(dst, src, limit)
}

func copyPortable(dst, src []byte, limit int) int {
	return copy(dst, src[:Printable(src[:min(limit, len(src))])])
}
