package service

import (
	"bufio"
	"errors"
	"fmt"
	"log"
	"net"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"boringterminal/internal/wire"
)

// A conn is one client.
type conn struct {
	service *Service
	socket  *net.UnixConn
	out     *outbox
	greeted chan struct{} // closed after the hellos, whatever came of them
	drained chan struct{} // closed when no more requests will be read
	// working counts the requests that run on goroutines of their own.
	working sync.WaitGroup

	mu sync.Mutex
	// pending holds the unanswered requests, each with what abandons it, or nil.
	pending map[uint64]func()
	paused  bool // it was told to pause, so the upgrade will close it
}

const (
	helloTimeout = 10 * time.Second
	// maxPending bounds a connection's unanswered requests.
	maxPending = 1024
	// replyPart is how much text goes in one packet, and sessionsPart how many summaries,
	// each of which can reach a few megabytes.
	replyPart    = 1 << 20
	sessionsPart = 8
)

func (s *Service) admit(socket *net.UnixConn) {
	c := &conn{service: s, socket: socket, out: newOutbox(socket), pending: map[uint64]func(){},
		greeted: make(chan struct{}), drained: make(chan struct{})}
	s.mu.Lock()
	s.conns[c] = true
	s.mu.Unlock()
	go c.serve()
}

func (c *conn) serve() {
	accepted := c.greet()
	close(c.greeted)
	if accepted {
		if err := c.read(); errors.Is(err, wire.ErrMalformed) {
			log.Printf("closed a connection: %v", err)
		}
	}
	close(c.drained)
	c.mu.Lock()
	paused := c.paused
	c.mu.Unlock()
	if !paused {
		c.close(time.Second)
	}
}

// greet exchanges hellos and reports whether requests may follow.
func (c *conn) greet() bool {
	s, ours := c.service, wire.NewHello()
	ours.PID = os.Getpid()
	var theirs wire.Hello
	if err := checkPeer(c.socket, s.owner); err != nil {
		log.Printf("refused a connection: %v", err)
		ours = wire.Hello{Error: err.Error()}
	} else {
		_ = c.socket.SetReadDeadline(time.Now().Add(helloTimeout))
		if theirs, err = wire.ReadHello(c.socket); err != nil {
			return false
		}
		_ = c.socket.SetReadDeadline(time.Time{})
		if theirs.Upgrade != "" {
			ours.Error = s.upgrade(theirs.Upgrade, c).Error()
		}
		ours.Notices = s.firstVisit()
	}
	if packet, err := wire.Encode(&ours); err == nil {
		c.out.put(parcel{packet: packet})
	}
	return ours.Error == "" && theirs.Protocol == wire.Protocol
}

// firstVisit lets an empty service leave with its last client. It returns, once,
// the first few things that went wrong as the service started.
func (s *Service) firstVisit() (notices []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.unvisited == nil {
		return nil
	}
	s.unvisited.Stop()
	s.unvisited, s.holdOpen = nil, time.Time{}
	for _, notice := range s.Notices[:min(len(s.Notices), 3)] {
		notices = append(notices, fmt.Sprintf("%.600s", notice.Text))
	}
	return notices
}

// checkPeer returns an error unless the other end of socket runs as uid.
func checkPeer(socket *net.UnixConn, uid int) error {
	raw, err := socket.SyscallConn()
	if err != nil {
		return err
	}
	peer := -1
	if controlErr := raw.Control(func(fd uintptr) { peer, err = peerUID(int(fd)) }); controlErr != nil || err != nil {
		return fmt.Errorf("cannot tell who is connecting: %w", errors.Join(controlErr, err))
	}
	if peer != uid {
		return fmt.Errorf("this service belongs to another user; uid %d must run its own", peer)
	}
	return nil
}

// read handles requests until the client pauses, leaves or breaks the protocol.
func (c *conn) read() error {
	reader := bufio.NewReader(c.socket)
	for {
		c.out.awaitRoom()
		kind, payload, err := wire.ReadPacket(reader)
		if err != nil {
			return err
		}
		if kind != wire.KindControl {
			continue
		}
		request, err := wire.Decode[wire.Request](payload)
		if err != nil {
			return err
		}
		if request.Op == wire.OpPaused {
			return nil
		}
		if c.expect(request.Seq) {
			c.guard(request, c.handle)
		}
	}
}

// guard keeps a bug in serving one request from ending every session.
func (c *conn) guard(request *wire.Request, handle func(*wire.Request)) {
	defer func() {
		if fault := recover(); fault != nil {
			log.Printf("panic in %q: %v\n%s", request.Op, fault, debug.Stack())
			c.reply(request.Seq, wire.Reply{}, fmt.Errorf("the service failed at %q; see %s", request.Op, c.service.dirs.Log()))
		}
	}()
	handle(request)
}

// background answers a request that may be slow, without holding up the keys behind it.
func (c *conn) background(request *wire.Request, work func() (wire.Reply, error)) {
	c.working.Go(func() {
		c.guard(request, func(*wire.Request) {
			reply, err := work()
			c.reply(request.Seq, reply, err)
		})
	})
}

// expect notes that seq is to be answered, or else refuses it.
func (c *conn) expect(seq uint64) bool {
	c.mu.Lock()
	_, repeated := c.pending[seq]
	room := seq == 0 || !repeated && len(c.pending) < maxPending
	if room && seq != 0 {
		c.pending[seq] = nil
	}
	c.mu.Unlock()
	if !room {
		c.send(wire.Message{Reply: &wire.Reply{Seq: seq,
			Error: &wire.Error{Message: "too many unanswered requests on one connection; wait for some, and number each apart"}}})
	}
	return room
}

// onCancel says how to abandon a request that is still unanswered.
func (c *conn) onCancel(seq uint64, abandon func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, ok := c.pending[seq]; ok {
		c.pending[seq] = abandon
	}
}

func (c *conn) cancel(seq uint64) {
	c.mu.Lock()
	abandon := c.pending[seq]
	if abandon != nil {
		delete(c.pending, seq)
	}
	c.mu.Unlock()
	if abandon != nil {
		abandon()
	}
}

// reply answers a request, in parts if the answer is long. It never blocks.
func (c *conn) reply(seq uint64, reply wire.Reply, err error) {
	if seq == 0 {
		// A window's input can cross a session's closing; that is not news.
		if err != nil && !errors.Is(err, wire.ErrNoSession) && !c.out.full() {
			c.send(wire.Message{Notice: &wire.Notice{Text: err.Error()}})
		}
		return
	}
	if err != nil {
		reply = wire.Reply{Error: &wire.Error{Message: err.Error()}}
		if coded := (*wire.Error)(nil); errors.As(err, &coded) {
			reply.Error.Code = coded.Code
		}
	}
	for ; len(reply.Text) > replyPart; reply.Text = reply.Text[replyPart:] {
		c.send(wire.Message{Reply: &wire.Reply{Seq: seq, More: true, Text: reply.Text[:replyPart]}})
	}
	for ; len(reply.Sessions) > sessionsPart; reply.Sessions = reply.Sessions[sessionsPart:] {
		c.send(wire.Message{Reply: &wire.Reply{Seq: seq, More: true, Sessions: reply.Sessions[:sessionsPart]}})
	}
	if reply.Seq = seq; !reply.More {
		c.mu.Lock()
		delete(c.pending, seq)
		c.mu.Unlock()
	}
	c.send(wire.Message{Reply: &reply})
}

func (c *conn) send(message wire.Message) {
	packet, err := wire.Encode(&message)
	if err != nil {
		log.Printf("closed a connection: %v", err)
		c.socket.Close()
		return
	}
	c.out.put(parcel{packet: packet})
}

// close abandons the client's requests, gives it up to patience to read what is queued, and hangs up.
func (c *conn) close(patience time.Duration) {
	s := c.service
	s.detach(c)
	c.mu.Lock()
	pending := c.pending
	c.pending = map[uint64]func(){}
	c.mu.Unlock()
	for _, abandon := range pending {
		if abandon != nil {
			abandon()
		}
	}
	_ = c.socket.SetWriteDeadline(time.Now().Add(patience))
	c.out.close()
	<-c.out.done
	s.mu.Lock()
	delete(s.conns, c)
	s.mu.Unlock()
	s.mayBeQuiet()
}
