import { Container } from 'pixi.js';
import type { Component } from './component.ts';

/** A component that is not built until it is first shown. */
export class Lazy<Props> extends Container<Component<Props>> {
  constructor(private readonly make: () => Component<Props>) {
    super();
  }

  show(props: Props | null): void {
    if (props !== null && this.children.length === 0) this.addChild(this.make());
    this.children[0]?.show(props);
  }
}
