import { mount } from 'svelte';
import { reading } from '../ui/reading.svelte';
import '../ui/styles/base.css';
import { resumeClass } from './class/resume';
import { keepForOffline } from './offline/register';
import App from './shell/App.svelte';

reading.restore();
mount(App, { target: document.body });
keepForOffline();
resumeClass();
