import { Container } from 'pixi.js';
import type { Component } from './component.ts';

/** Any number of one component. Those that are not needed are hidden, and kept for later. */
export class Pool<Props> extends Container<Component<Props>> {
  constructor(private readonly make: (index: number) => Component<Props>) {
    super();
  }

  show(list: readonly (Props | null)[]): void {
    while (this.children.length < list.length) this.addChild(this.make(this.children.length));
    this.children.forEach((child, index) => child.show(list[index] ?? null));
  }
}
