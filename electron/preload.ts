// Gives the page its one link to the host, and answers the watchdog from the page's own thread.
import { contextBridge, ipcRenderer } from 'electron';
import type { ScreenLink, ToScreen } from '../core/contract/screen.ts';

let port: MessagePort | undefined;

const link: ScreenLink = {
  send: (text) => port?.postMessage(text),
  listen(listener) {
    const hostDown = (): void => listener(JSON.stringify({ type: 'host_down' } satisfies ToScreen));
    ipcRenderer.on('ping', () => ipcRenderer.send('pong'));
    ipcRenderer.on('host_down', hostDown);
    ipcRenderer.on('port', ({ ports }) => {
      port?.close();
      port = ports[0]!;
      port.onmessage = ({ data }: MessageEvent<string>) => listener(data);
    });
    ipcRenderer.send('loaded');
  },
};

contextBridge.exposeInMainWorld('vpcabLink', link);
// The page raises this when it can no longer be trusted to show the truth.
addEventListener('vpcab-broken', () => ipcRenderer.send('broken'));
