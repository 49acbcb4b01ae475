package sshd

import (
	"io"
	"os"
	"os/exec"
	"strconv"
	"time"
)

// ProxyName is the first argument with which ssh runs this program, whose main must then call [Proxy].
const ProxyName = "slowlink"

// Proxy is a ProxyCommand: slowlink TRIP BYTES-A-SECOND STATE COMMAND... It runs COMMAND behind a
// link with a deep queue. Nothing passes while the file STATE.cut exists, STATE.pid says whom to
// kill to drop the connection, and STATE.bytes has the size of all that has come back.
func Proxy() {
	trip, _ := time.ParseDuration(os.Args[2])
	rate, _ := strconv.ParseFloat(os.Args[3], 64)
	state := os.Args[4]
	cmd := exec.Command(os.Args[5], os.Args[6:]...)
	in, _ := cmd.StdinPipe()
	out, _ := cmd.StdoutPipe()
	count, err := os.Create(state + ".bytes")
	if err != nil || os.WriteFile(state+".pid", []byte(strconv.Itoa(os.Getpid())), 0o600) != nil || cmd.Start() != nil {
		os.Exit(1)
	}
	way := linkWay{trip / 2, rate, state + ".cut"}
	go way.carry(in, os.Stdin, func(int64) {})
	way.carry(os.Stdout, out, func(total int64) { _ = count.Truncate(total) })
}

// A linkWay is one direction of a slow link.
type linkWay struct {
	delay time.Duration
	rate  float64
	cut   string
}

func (w linkWay) carry(to io.WriteCloser, from io.Reader, carried func(total int64)) {
	const packetSize, queued = 1500, 64 << 10
	type packet struct {
		due  time.Time
		data []byte
	}
	packets := make(chan packet, int(w.rate*2*w.delay.Seconds()+queued)/packetSize)
	go func() {
		defer close(packets)
		for free := time.Now(); ; {
			data := make([]byte, packetSize)
			n, err := from.Read(data)
			if err != nil {
				return
			}
			free = time.Now().Add(max(time.Until(free), 0) + time.Duration(float64(n)/w.rate*float64(time.Second)))
			packets <- packet{free.Add(w.delay), data[:n]}
		}
	}()
	defer func() { _ = to.Close() }()
	var total int64
	for p := range packets {
		time.Sleep(time.Until(p.due))
		for w.isCut() {
			time.Sleep(20 * time.Millisecond)
		}
		if _, err := to.Write(p.data); err != nil {
			return
		}
		total += int64(len(p.data))
		carried(total)
	}
}

func (w linkWay) isCut() bool {
	_, err := os.Lstat(w.cut)
	return err == nil
}
