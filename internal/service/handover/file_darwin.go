package handover

import "os"

func anonymousFile(dir string) (*os.File, error) { return unlinkedFile(dir) }
