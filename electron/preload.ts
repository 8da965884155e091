// Gives the page its one link to the host, and answers the watchdog from the page's own thread.
import { contextBridge, ipcRenderer } from 'electron';
import type { Monitors, ScreenLink, ToScreen } from '../core/contract/screen.ts';

let port: MessagePort | undefined;

const link: ScreenLink = {
  send: (text) => port?.postMessage(text),
  listen(listener) {
    const pass = (message: ToScreen): void => listener(JSON.stringify(message));
    ipcRenderer.on('ping', () => ipcRenderer.send('pong', document.documentElement.lang));
    ipcRenderer.on('host_down', () => pass({ type: 'host_down' }));
    ipcRenderer.on('monitors', (_event, monitors: Monitors | null) => pass({ type: 'monitors', monitors }));
    ipcRenderer.on('port', ({ ports }) => {
      port?.close();
      port = ports[0]!;
      port.onmessage = ({ data }: MessageEvent<string>) => listener(data);
    });
    ipcRenderer.send('loaded');
  },
};

contextBridge.exposeInMainWorld('vpcabLink', link);
addEventListener('vpcab-started', () => ipcRenderer.send('started'));
// The page raises this when it can no longer be trusted to show the truth.
addEventListener('vpcab-broken', () => ipcRenderer.send('broken'));
