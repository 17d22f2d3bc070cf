/** One kind of news, which any part of the page can listen to. */
export class Signal<T = void> {
  private readonly listeners: ((news: T) => void)[] = [];

  listen(listener: (news: T) => void): void {
    this.listeners.push(listener);
  }

  tell(news: T): void {
    for (const listener of this.listeners) {
      listener(news);
    }
  }
}
