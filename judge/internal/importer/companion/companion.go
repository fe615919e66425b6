// Package companion receives what the Competitive Companion browser extension
// posts. It speaks the little HTTP that one POST needs, since net/http would
// add much to the time of a newcomer's first build.
package companion

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net"
	"net/textproto"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/units"
)

// Ports are those that the extension tries with no set-up.
var Ports = []int{27121, 10045, 10043, 10042, 6174, 4244, 1327}

const (
	LargestPost    = 16 * units.MB
	largestHeaders = 32 * units.KB
	patience       = 10 * time.Second
	mostAtOnce     = 32
)

// A Server listens on loopback only.
type Server struct {
	Port      int
	listeners []net.Listener
}

// Listen takes the first of the ports that is free.
func Listen(ports ...int) (*Server, error) {
	var err error
	for _, port := range ports {
		var listener net.Listener
		if listener, err = net.Listen("tcp4", fmt.Sprint("127.0.0.1:", port)); err == nil {
			s := &Server{Port: listener.Addr().(*net.TCPAddr).Port, listeners: []net.Listener{listener}}
			if other, err := net.Listen("tcp6", fmt.Sprint("[::1]:", s.Port)); err == nil { // a browser may try it first
				s.listeners = append(s.listeners, other)
			}
			return s, nil
		}
	}
	return nil, fmt.Errorf("%w; stop what is using the port, or choose another with --port", err)
}

// Serve calls receive for each post, or refused with the reason, one at a time.
func (s *Server) Serve(ctx context.Context, receive func(body []byte) error, refused func(error)) {
	var group sync.WaitGroup
	var turn sync.Mutex
	open := make(chan struct{}, mostAtOnce)
	handle := func(conn net.Conn) {
		defer func() { conn.Close(); <-open }()
		defer context.AfterFunc(ctx, func() { conn.Close() })()
		conn.SetDeadline(time.Now().Add(patience))
		body, status, err := readPost(conn, conn)
		turn.Lock()
		if err == nil {
			if err = receive(body); err != nil {
				status = "400 Bad Request"
			}
		}
		if err != nil && !errors.Is(err, errSilent) {
			refused(err)
		}
		turn.Unlock()
		conn.SetDeadline(time.Now().Add(time.Second))
		fmt.Fprintf(conn, "HTTP/1.1 %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n", status)
		// Closing on unread data would reset the connection, and lose the reply.
		conn.(*net.TCPConn).CloseWrite()
		io.Copy(io.Discard, conn)
	}
	for _, listener := range s.listeners {
		context.AfterFunc(ctx, func() { listener.Close() })
		group.Go(func() {
			for conn, err := listener.Accept(); !errors.Is(err, net.ErrClosed); conn, err = listener.Accept() {
				if err == nil {
					open <- struct{}{}
					group.Go(func() { handle(conn) })
				}
			}
		})
	}
	group.Wait()
}

var errSilent = errors.New("the connection said nothing")

// readPost returns a request's body, and the status to answer with.
func readPost(from io.Reader, interim io.Writer) (body []byte, status string, err error) {
	limited := &io.LimitedReader{R: from, N: int64(largestHeaders)}
	reader := textproto.NewReader(bufio.NewReader(limited))
	line, err := reader.ReadLine()
	if err != nil {
		return nil, "400 Bad Request", errSilent
	}
	header, err := reader.ReadMIMEHeader()
	kind, _, _ := mime.ParseMediaType(header.Get("Content-Type"))
	length, lengthErr := strconv.ParseUint(header.Get("Content-Length"), 10, 63)
	switch {
	case err != nil:
		return nil, "400 Bad Request", errors.New("its headers are malformed or too long")
	case len(header["Host"]) != 1 || !isLoopback(header.Get("Host")):
		return nil, "403 Forbidden", fmt.Errorf("it is addressed to %q, not to localhost", header.Get("Host"))
	case slices.ContainsFunc(header["Origin"], isWebPage):
		return nil, "403 Forbidden", fmt.Errorf("it comes from the web page %q, not from the extension", header.Get("Origin"))
	case !strings.HasPrefix(line, "POST "):
		return nil, "405 Method Not Allowed", errors.New("it is not a POST")
	case kind != "application/json":
		return nil, "415 Unsupported Media Type", errors.New("it is not application/json")
	case lengthErr != nil || header.Get("Transfer-Encoding") != "":
		return nil, "411 Length Required", errors.New("it does not state its length")
	case units.Size(length) > LargestPost:
		return nil, "413 Content Too Large", fmt.Errorf("it is larger than %v", LargestPost)
	}
	if strings.EqualFold(header.Get("Expect"), "100-continue") {
		io.WriteString(interim, "HTTP/1.1 100 Continue\r\n\r\n")
	}
	limited.N = int64(length)
	if body, _ = io.ReadAll(io.LimitReader(reader.R, int64(length))); len(body) < int(length) {
		return nil, "400 Bad Request", errors.New("it was cut short")
	}
	return body, "200 OK", nil
}

// isLoopback refuses other names: a page can point its own at this machine.
func isLoopback(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return slices.Contains([]string{"localhost", "127.0.0.1", "::1", "[::1]"}, strings.ToLower(host))
}

func isWebPage(origin string) bool {
	scheme, _, _ := strings.Cut(origin, "://")
	return !slices.Contains([]string{"chrome-extension", "moz-extension", "safari-web-extension"}, scheme)
}
