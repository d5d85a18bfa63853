import { mount } from 'svelte';
import { lastStudent } from '../client/stored';
import { reading } from '../ui/reading.svelte';
import '../ui/styles/base.css';
import { keepForOffline } from './offline/register';
import App from './shell/App.svelte';

reading.restore();
mount(App, { target: document.body });
keepForOffline();
if (lastStudent.get()) void import('./class/resume').then(({ resumeClass }) => resumeClass());
