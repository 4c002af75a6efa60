// The page's way to a relay. Packets go by a WebRTC data channel that neither orders nor resends, and by the WebSocket
// that set it up whenever that channel is not connected. The other end is relay/browsers.js.

const BACKLOG = 16 << 10; // bytes waiting to be sent, beyond which packets are dropped: the game has newer ones soon
const MOST_UNREAD = 4096; // packets
const RECONNECT_PAUSE = 1000; // ms
const NORMAL_END = 1000; // a WebSocket's closing code

// The relay answers twice a second, so a channel has broken if it brings nothing for this long. Packets are counted
// too, since a page that has stood still has yet to be given what came meanwhile.
const SILENCE = 2000; // ms
const MOST_UNANSWERED = 8;

export class RelayLink {
    unread = [];

    // It throws if the browser refuses the URL.
    constructor(url) {
        this.url = url;
        this.connect();
    }

    connect() {
        const socket = this.socket = new WebSocket(this.url);
        this.connectedAt = performance.now();
        this.unansweredSince = null;
        socket.binaryType = 'arraybuffer';
        socket.onopen = () => this.offerChannel(socket).catch(() => this.closeChannel());
        socket.onmessage = ({data}) => {
            if (typeof data !== 'string') this.take(data);
            else this.peer?.setRemoteDescription({type: 'answer', sdp: data}).catch(() => this.closeChannel());
        };
    }

    // The relay has a public address and the page calls it, so no STUN or TURN server is needed.
    async offerChannel(socket) {
        const peer = this.peer = new RTCPeerConnection({iceServers: []});
        this.channel = peer.createDataChannel('game', {ordered: false, maxRetransmits: 0});
        this.channel.binaryType = 'arraybuffer';
        this.channel.onmessage = ({data}) => this.take(data);
        await peer.setLocalDescription();
        socket.send(peer.localDescription.sdp);
    }

    closeChannel() {
        this.peer?.close();
        this.peer = this.channel = this.unansweredSince = null;
    }

    close() {
        this.socket.onopen = this.socket.onmessage = null;
        this.socket.close(NORMAL_END);
        this.closeChannel();
    }

    take(packet) {
        this.unansweredSince = null;
        if (this.unread.length < MOST_UNREAD) this.unread.push(new Uint8Array(packet));
    }

    // The relay knows the machine by its key, so the game goes on over a new connection.
    mend() {
        const now = performance.now(), {readyState} = this.socket;
        if (this.channel?.readyState === 'open' && this.isSilent(now)) this.closeChannel();
        if (readyState === WebSocket.CLOSED && now - this.connectedAt > RECONNECT_PAUSE) {
            this.closeChannel();
            this.connect();
        }
    }

    isSilent(now) {
        if (this.unansweredSince === null) Object.assign(this, {unansweredSince: now, unanswered: 0});
        return ++this.unanswered > MOST_UNANSWERED && now - this.unansweredSince > SILENCE;
    }

    send(packet) {
        this.mend();
        const {channel, socket} = this;
        const way = channel?.readyState === 'open' ? channel : socket.readyState === WebSocket.OPEN ? socket : null;
        if (way && way.bufferedAmount <= BACKLOG) way.send(packet);
    }

    receive() { return this.unread.shift(); }
}
