// Package companion receives what the Competitive Companion browser extension posts.
package companion

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"example.com/judgekit/judge/internal/base/units"
)

// Ports are those that the extension tries with no set-up.
var Ports = []int{27121, 10045, 10043, 10042, 6174, 4244, 1327}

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
			if other, err := net.Listen("tcp6", fmt.Sprint("[::1]:", s.Port)); err == nil {
				// a browser may try it first
				s.listeners = append(s.listeners, other)
			}
			return s, nil
		}
	}
	return nil, fmt.Errorf("%w; stop what is using the port, or choose another with --port", err)
}

// Serve calls receive for each post, or refused with the reason, one at a time.
func (s *Server) Serve(ctx context.Context, receive func(body []byte) error, refused func(error)) {
	var turn sync.Mutex
	server := &http.Server{ReadTimeout: 10 * time.Second, MaxHeaderBytes: int(32 * units.KB),
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			body, status, err := readPost(w, r)
			turn.Lock()
			defer turn.Unlock()
			if err == nil {
				status, err = http.StatusBadRequest, receive(body)
			}
			if err != nil {
				refused(err)
				w.WriteHeader(status)
			}
		})}
	for _, listener := range s.listeners {
		go server.Serve(listener)
	}
	<-ctx.Done()
	server.Close()
	turn.Lock() // a folder that is being written is finished or undone first
}
