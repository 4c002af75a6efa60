// Fetches files side by side, and tells how far they have come.

async function open(name) {
    const response = await fetch(name, {cache: 'no-cache'}).catch(() => null); // so that no two builds mix
    if (!response) throw new Error(`${name}: the server cannot be reached`);
    if (!response.ok) throw new Error(`${name}: the server answers ${response.status} ${response.statusText}`);
    return response;
}

async function read(response, onBytes) {
    const chunks = [], reader = response.body.getReader();
    for (let part; !(part = await reader.read()).done;) {
        chunks.push(part.value);
        onBytes(part.value.length);
    }
    return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

// Returns the bytes of each. The share is rough where the server compresses them, or gives no lengths.
export async function download(names, onShare) {
    const responses = await Promise.all(names.map(open));
    const total = responses.reduce((sum, response) => sum + Number(response.headers.get('Content-Length')), 0);
    let received = 0;
    const onBytes = (count) => {
        received += count;
        onShare(received / Math.max(total, received + 1));
    };
    return Promise.all(responses.map((response) => read(response, onBytes)));
}
